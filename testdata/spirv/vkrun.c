// vkrun MODULE.spv ENTRY GROUPS_X GROUPS_Y BUFFER...
//
// Runs one compute kernel on the first Vulkan device that is a CPU. File number
// n is binding n of set 0, and is rewritten afterwards. Exits with 77 if there
// is no such device.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define CHECK(call) do { VkResult r = (call); if (r) { fprintf(stderr, "%s: %d\n", #call, r); exit(1); } } while (0)
#define INFO(Type, TAG, ...) &(Vk##Type){.sType = VK_STRUCTURE_TYPE_##TAG, __VA_ARGS__}
enum { FIXED_ARGS = 5, MOST = 16, NO_DEVICE = 77 };

typedef struct { void *bytes; size_t size; } Data;

static Data read_file(const char *path) {
  FILE *f = fopen(path, "rb");
  if (!f || fseek(f, 0, SEEK_END)) { perror(path); exit(1); }
  size_t size = ftell(f);
  Data data = {malloc(size), size};
  rewind(f);
  if (fread(data.bytes, 1, size, f) != size || fclose(f)) { perror(path); exit(1); }
  return data;
}

static void write_file(const char *path, Data data) {
  FILE *f = fopen(path, "wb");
  if (!f || fwrite(data.bytes, 1, data.size, f) != data.size || fclose(f)) { perror(path); exit(1); }
}

static VkPhysicalDevice find_cpu(void) {
  VkInstance instance;
  VkResult created = vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
      .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2)), 0, &instance);
  VkPhysicalDevice all[MOST];
  uint32_t count = MOST;
  if (created || vkEnumeratePhysicalDevices(instance, &count, all)) exit(NO_DEVICE);
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[i], &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return all[i];
  }
  exit(NO_DEVICE);
}

// Enables all that the device has, but robust access, which would hide a wrong address.
static VkDevice open_device(VkPhysicalDevice cpu) {
  VkPhysicalDeviceFeatures2 *features = INFO(PhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2,
      .pNext = INFO(PhysicalDeviceVulkan11Features, PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
      .pNext = INFO(PhysicalDeviceVulkan12Features, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = 0)));
  vkGetPhysicalDeviceFeatures2(cpu, features);
  features->features.robustBufferAccess = VK_FALSE;
  VkDevice device;
  CHECK(vkCreateDevice(cpu, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = features, .queueCreateInfoCount = 1,
      .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1})),
      0, &device));
  return device;
}

// Moves data into the memory of a new buffer. Lavapipe has one type of memory, which is coherent.
static VkBuffer upload(VkDevice device, Data *data) {
  VkBuffer buffer;
  VkMemoryRequirements needs;
  VkDeviceMemory memory;
  void *mapped;
  CHECK(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = data->size,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT), 0, &buffer));
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  CHECK(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), 0, &memory));
  CHECK(vkBindBufferMemory(device, buffer, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  data->bytes = memcpy(mapped, data->bytes, data->size);
  return buffer;
}

static VkDescriptorSet bind(VkDevice device, Data *data, int count, VkDescriptorSetLayout *layout) {
  const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding bindings[MOST];
  for (int i = 0; i < count; i++) bindings[i] = (VkDescriptorSetLayoutBinding){i, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT, 0};
  VkDescriptorPool pool;
  VkDescriptorSet set;
  CHECK(vkCreateDescriptorSetLayout(device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = count, .pBindings = bindings), 0, layout));
  CHECK(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
      .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){storage, count}), 0, &pool));
  CHECK(vkAllocateDescriptorSets(device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pool,
      .descriptorSetCount = 1, .pSetLayouts = layout), &set));
  for (int i = 0; i < count; i++)
    vkUpdateDescriptorSets(device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .dstBinding = i,
        .descriptorCount = 1, .descriptorType = storage,
        .pBufferInfo = &(VkDescriptorBufferInfo){upload(device, &data[i]), 0, VK_WHOLE_SIZE}), 0, 0);
  return set;
}

static VkPipeline compile(VkDevice device, Data code, const char *entry, VkPipelineLayout layout) {
  VkShaderModule module;
  VkPipeline pipeline;
  CHECK(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = code.size,
      .pCode = code.bytes), 0, &module));
  CHECK(vkCreateComputePipelines(device, 0, 1, INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = layout,
      .stage = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
      .module = module, .pName = entry)), 0, &pipeline));
  return pipeline;
}

static void dispatch(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set, int x, int y) {
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkQueue queue;
  CHECK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = 0), 0, &pool));
  CHECK(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool,
      .commandBufferCount = 1), &commands));
  CHECK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, 0);
  vkCmdDispatch(commands, x, y, 1);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
      INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
      0, 0, 0, 0);
  CHECK(vkEndCommandBuffer(commands));
  vkGetDeviceQueue(device, 0, 0, &queue);
  CHECK(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), 0));
  CHECK(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
  int count = argc - FIXED_ARGS;
  if (count < 1 || count > MOST) {
    fputs("usage: vkrun MODULE.spv ENTRY GROUPS_X GROUPS_Y BUFFER...\n", stderr);
    return 2;
  }
  Data data[MOST];
  for (int i = 0; i < count; i++) data[i] = read_file(argv[FIXED_ARGS + i]);

  VkDevice device = open_device(find_cpu());
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set = bind(device, data, count, &set_layout);
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
      .pSetLayouts = &set_layout), 0, &layout));
  dispatch(device, compile(device, read_file(argv[1]), argv[2], layout), layout, set, atoi(argv[3]), atoi(argv[4]));

  for (int i = 0; i < count; i++) write_file(argv[FIXED_ARGS + i], data[i]);
  return 0;
}

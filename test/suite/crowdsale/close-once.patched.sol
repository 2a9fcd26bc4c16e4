pragma solidity ^0.8.4;

contract ProjectBoard {
    struct Project {
        address lead;
        uint64 deadline;
        bool drawn;
        uint256 goal;
        uint256 raised;
        mapping(address => uint256) donations;
    }

    uint256 public projectCount;
    mapping(uint256 => Project) public projects;

    function post(uint256 goal, uint32 duration) external {
        require(goal > 0 && duration > 0);
        Project storage project = projects[projectCount++];
        project.lead = msg.sender;
        project.goal = goal;
        project.deadline = uint64(block.timestamp) + duration;
    }

    function donate(uint256 id) external payable {
        Project storage project = projects[id];
        require(block.timestamp < project.deadline);
        project.donations[msg.sender] += msg.value;
        project.raised += msg.value;
    }

    function drawDown(uint256 id) external {
        Project storage project = projects[id];
        require(msg.sender == project.lead && !project.drawn);
        require(block.timestamp >= project.deadline && project.raised >= project.goal);
        project.drawn = true;
        payable(msg.sender).transfer(project.raised);
    }

    function recover(uint256 id) external {
        Project storage project = projects[id];
        require(block.timestamp >= project.deadline && project.raised < project.goal);
        uint256 amount = project.donations[msg.sender];
        delete project.donations[msg.sender];
        payable(msg.sender).transfer(amount);
    }
}

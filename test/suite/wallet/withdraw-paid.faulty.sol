pragma solidity ^0.8.4;

contract Cloakroom {
    mapping(address => uint256) public held;

    function leave(address owner) external payable {
        held[owner] += msg.value;
    }

    function take(uint256 amount) external {
        require(amount > 0 && amount <= held[msg.sender]);
        held[msg.sender] = 0;
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent);
    }
}
